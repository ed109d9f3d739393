"""Cutting documents into sentences and topics."""

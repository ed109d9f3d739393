"""Cutting documents into sentences, by rules or by a model that learns from the documents."""

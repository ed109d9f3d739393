"""The SCD-word matrix and similarity curve of Bender et al.; see docs/paper.md.

An SCD (subjective content description) is a piece of commentary tied to a place in the base text.
"""

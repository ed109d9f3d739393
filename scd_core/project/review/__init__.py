"""What the review desk does: edits, evidence, search and explanations."""

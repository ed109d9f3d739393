"""The Corpus page: bringing texts in, and the list of all documents."""

"""`upcard build`: steps, then the database, then the reports."""

"""Everything that labels commentary, behind one small protocol."""

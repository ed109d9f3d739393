"""The launcher, and the widgets that pages share."""

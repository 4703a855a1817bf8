"""Fit the rules and their calibration to labelled claims."""

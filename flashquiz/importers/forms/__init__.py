"""A module for each form that notes come in."""

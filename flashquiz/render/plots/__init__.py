"""A plot as SVG, as a LaTeX picture and as characters."""

"""What text with separators and workbooks share: rows, columns, and how a cell is shown."""

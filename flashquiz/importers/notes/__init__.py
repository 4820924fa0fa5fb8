"""What the forms of written notes share: their lines, labels and topics."""

"""What the writer has lived: fragments, the stories that they join, and the book of them."""

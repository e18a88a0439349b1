"""Models: installing them, supervising them and streaming from them."""

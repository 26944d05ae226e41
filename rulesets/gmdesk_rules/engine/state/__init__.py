"""A campaign's state: plain tables of rows, and typed models over them."""

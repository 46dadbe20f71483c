"""Cards, forms and charts, and all of Discord's size limits."""

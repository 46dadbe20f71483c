"""The edge that faces Discord: read the interaction, call one use case, show the result."""

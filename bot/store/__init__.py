"""Tables and queries. Each record is a JSON document, beside the few columns that queries need."""

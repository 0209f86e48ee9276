"""The `genesift` command."""

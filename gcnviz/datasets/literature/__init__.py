"""Exports of bibliographic databases: read, put in one form, merged, and joined by citations."""

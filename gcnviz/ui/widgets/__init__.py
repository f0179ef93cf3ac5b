"""Controls, charts and tables that know nothing of any page."""

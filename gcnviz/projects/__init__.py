"""A visitor's work: what they edit, the runs that they train, and their jobs. No Streamlit."""

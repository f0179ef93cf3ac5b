"""The Compare page: which method is better?"""

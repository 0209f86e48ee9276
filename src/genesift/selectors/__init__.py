"""Gene selectors: scikit-learn estimators that rank every gene."""

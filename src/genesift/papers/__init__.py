"""The four papers' tables, figures and claims, from ordinary studies that follow their protocols."""

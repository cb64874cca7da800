"""Trials and blame: `plan.py` says what will happen, and `running.py` sees it through."""

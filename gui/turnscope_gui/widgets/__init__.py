"""Widgets that know nothing of runs. None of them reads its text as markup."""

"""Each reader's post, and its markup."""

"""A campaign on disk: the journal, checkpoints, campaign.toml, drafts, migrations and spreadsheets."""

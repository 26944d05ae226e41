"""Forecasts: the real actions, run many times on a scratch copy with dice of their own."""

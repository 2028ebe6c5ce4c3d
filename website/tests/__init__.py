"""The built site in real browsers. `.ci/site` runs these."""

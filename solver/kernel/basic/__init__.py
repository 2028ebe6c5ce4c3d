"""The search for a win in basic mode, with shown hands of up to seven."""

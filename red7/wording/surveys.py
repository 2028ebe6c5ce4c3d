"""The words that a survey's tables and its plot share."""

from analyses.survey.summary import Survey
from red7.wording.deals import dealer_words

SEAT_NAMES = ("starter", "second", "third", "fourth")


def survey_title(survey: Survey) -> str:
    dealer = survey.settings.dealer
    return f"{survey.deals:,} deal{'s' * (survey.deals != 1)} of seed {dealer.seed}: {dealer_words(dealer)}"

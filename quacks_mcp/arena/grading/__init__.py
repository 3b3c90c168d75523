"""Why an entrant loses: every decision of a tournament, judged."""

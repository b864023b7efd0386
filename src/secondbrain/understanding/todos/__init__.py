"""To-dos in ordinary speech, by its wording."""

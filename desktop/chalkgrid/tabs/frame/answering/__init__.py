"""One editor for each kind of answer, for Predict, Check and tasks alike."""

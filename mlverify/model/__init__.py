"""What everything else talks about: words, ARs, patterns and verdicts."""

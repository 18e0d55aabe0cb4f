"""Learning sound rules and allomorphs from words that are cut into morphs. Start at `learner.learn_phonology`."""

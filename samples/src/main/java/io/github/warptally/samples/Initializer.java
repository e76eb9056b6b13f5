package io.github.warptally.samples;

/** Tells NullAway that a method runs during set-up, before the fields that it assigns are read. */
@interface Initializer {}

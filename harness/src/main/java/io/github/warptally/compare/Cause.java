package io.github.warptally.compare;

import java.util.List;

/** What a closer look at both sides found behind one row's change. */
public interface Cause {
    /** Goes first in the row's "Why". */
    String sentence();

    /** Plain lines, which a comment folds away. */
    List<String> details();
}

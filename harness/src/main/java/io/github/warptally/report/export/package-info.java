/** Writes reports in other tools' formats: for spreadsheets, and for the test views of CI servers. */
@NullMarked
package io.github.warptally.report.export;

import org.jspecify.annotations.NullMarked;

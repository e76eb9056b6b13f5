package io.github.warptally.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigitsTest {
    @ParameterizedTest
    @CsvSource({
        "6.78, 6.78",
        "6.7849, 6.78",
        "100, 100",
        "9.9996, 10.0",
        "0.00012345, 0.000123",
        "123456.7, 123457",
        "2, 2.00",
        "0, 0"
    })
    void keepsThreeSignificantDigits(double value, String text) {
        assertThat(Digits.significant(value, 3)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({
        "1.38, +38 %",
        "1.032, +3.2 %",
        "0.95, -5.0 %",
        "1, 0.0 %",
        "0.99999999, 0.0 %",
        "1.0004, +0.04 %",
        "4.02, 4.0x",
        "0.01, 0.010x",
        "0, -100 %",
        "Infinity, up from 0"
    })
    void wordsAChange(double ratio, String text) {
        assertThat(Digits.change(ratio)).isEqualTo(text);
    }
}

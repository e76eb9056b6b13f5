package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command makes of files that a tool or an interruption has had a hand in. */
class AwkwardGatesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            compare @summed-counter-mixed-forms/base.csv @summed-counter-mixed-forms/worse.json --gate bytesOut=2% | 1 | bytesOut 4.0x
            compare @summed-counter-mixed-forms/base.csv @summed-counter-mixed-forms/same.json --gate bytesOut=2%  | 2 | Undecided
            compare @diff-marked-rows/base.txt @diff-marked-rows/head.txt               | 1 | 4.7x
            compare @spaces-in-params/run.log @spaces-in-params/same-run.json           | 0 | 3 benchmarks
            compare @kotlinx-targets-folder/base @kotlinx-targets-folder/head           | 1 | runtime=js
            compare @gradle-progress-residue/base.log @gradle-progress-residue/head.log | 1 | +50 %
            compare @ant-prefix/run.log @interrupted-run/run.log                        | 2 | during demo.Cache.put
            report @interrupted-run/run.log                                             | 0 | 20.06 ns/op
            report @interrupted-run/run.log                                             | 0 | during demo.Cache.put
            """)
    void givesTheStatusAndTheWords(String command, int status, String words) {
        Call call = Call.of((Object[]) command.replace("@", "src/test/resources/io/github/warptally/result/")
                .split(" "));

        assertThat(call.out()).contains(words);
        assertThat(call.status()).isEqualTo(status);
    }
}

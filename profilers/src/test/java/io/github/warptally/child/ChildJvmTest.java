package io.github.warptally.child;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.metric.CounterException;
import java.io.InvalidObjectException;
import java.io.Serializable;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChildJvmTest {
    static final class Unreadable implements Serializable {
        private Object readResolve() throws InvalidObjectException {
            throw new InvalidObjectException("garbled");
        }
    }

    @Test
    void anAnswerThatCannotBeReadIsAFaultWithItsCause() {
        assertThatThrownBy(() -> ChildJvm.probe(Map.of()).ask(Unreadable::new, "The child", "Try again."))
                .isInstanceOf(CounterException.class)
                .hasMessageContainingAll("The child gave an answer that cannot be read", "garbled", "Try again.");
    }
}

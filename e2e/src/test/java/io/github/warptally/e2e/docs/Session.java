package io.github.warptally.e2e.docs;

import io.github.warptally.e2e.rig.Outcome;
import java.util.ArrayList;
import java.util.List;

/** Runs one page's commands in their order, whichever is asked for first, so that pages can be tested side by side. */
final class Session {
    private final Desk desk;
    private final List<String> commands;
    private final List<Outcome> outcomes = new ArrayList<>();

    Session(Desk desk, List<String> commands) {
        this.desk = desk;
        this.commands = commands;
    }

    synchronized Outcome outcomeOf(String command) {
        int index = commands.indexOf(command);
        while (outcomes.size() <= index) {
            outcomes.add(desk.run(commands.get(outcomes.size())));
        }
        return outcomes.get(index);
    }
}

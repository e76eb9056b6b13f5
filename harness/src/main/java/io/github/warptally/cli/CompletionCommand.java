package io.github.warptally.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** Prints the script that completes the commands and their options. */
@Command(description = "Print the completion script for Bash and Zsh. Load it with: source <(warptally completion)")
final class CompletionCommand implements Callable<Integer> {
    private final Terminal terminal;

    CompletionCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        terminal.print(out -> out.write(AutoComplete.bash("warptally", Warptally.commandLine(terminal))));
        return Warptally.PASSED;
    }
}

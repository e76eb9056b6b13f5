package io.github.warptally.project;

/** A commit of the user's repository, with the first line of its message. */
public record Commit(String hash, String subject) {
    private static final int SHORT_HASH = 10;

    public String shortHash() {
        return hash.substring(0, SHORT_HASH);
    }

    @Override
    public String toString() {
        return shortHash() + " (" + subject + ")";
    }
}

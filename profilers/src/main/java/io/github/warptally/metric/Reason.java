package io.github.warptally.metric;

import java.io.Serializable;

/** Why a figure is withheld. Code goes by the type, and the user gets the sentence. */
public sealed interface Reason extends Serializable
        permits Obstacle,
                Reason.NoPermission,
                Reason.Neighbour,
                Reason.NoRoom,
                Reason.NotSampled,
                Reason.NoCounter,
                Reason.Disproved,
                Reason.Turns,
                Reason.DroppedRecords,
                Reason.Failure {
    /** The cause and, if there is one, the fix. */
    String sentence();

    /** The driver keeps the GPU's counters from this user. */
    record NoPermission(String fix) implements Reason {
        @Override
        public String sentence() {
            return "No permission to read the GPU's counters. " + fix;
        }
    }

    /** Someone else uses the GPU. The evidence goes on from "Another process". */
    record Neighbour(String evidence) implements Reason {
        @Override
        public String sentence() {
            return "Another process" + evidence
                    + ". The counters see the whole GPU, so stop it, or use a GPU of your own.";
        }
    }

    record NoRoom(String chip) implements Reason {
        @Override
        public String sentence() {
            return chip + " cannot count it beside the others. Ask for fewer with metrics=.";
        }
    }

    record NotSampled(String chip) implements Reason {
        @Override
        public String sentence() {
            return "This CUPTI has no counter that samples it rightly on " + chip + ".";
        }
    }

    record NoCounter(String chip) implements Reason {
        @Override
        public String sentence() {
            return "This CUPTI has no counter for it on " + chip + ".";
        }
    }

    record Disproved(String chip, String evidence) implements Reason {
        @Override
        public String sentence() {
            return "On " + chip + " it failed the self-check: " + evidence
                    + ". 'warptally doctor --scan' checks again, and writes a file to report it with.";
        }
    }

    record Turns(int turns) implements Reason {
        @Override
        public String sentence() {
            return "The events do not fit together, so they take " + turns + " iterations in turn.";
        }
    }

    record DroppedRecords(long records) implements Reason {
        @Override
        public String sentence() {
            return records
                    + " of CUPTI's records were dropped or incomplete, as are those of kernels that had not ended.";
        }
    }

    /** A library, the kernel or a process refused or broke. The sentence holds what it said. */
    record Failure(String sentence) implements Reason {}
}

<?xml version="1.0" ?>
<testsuite name="warptally" tests="7" failures="1" errors="1" skipped="4">
<testcase classname="warptally" name="verdict"><error message="Failed: 1 regression in 5 benchmarks; 1 undecided; 1 regression accepted; 1 added, not compared">Failed: 1 regression in 5 benchmarks; 1 undecided; 1 regression accepted; 1 added, not compared
Base: 3f2a9c1. Head: b7e04d8. JVM: JDK 25, OpenJDK 64-Bit Server VM 25+1. GPU: NVIDIA H100 80GB HBM3. Forks: 5 a side.
Bench.old is in base, but not in head. JMH leaves a benchmark that crashed out of its file, so read head's log. If it was removed, run base without it, or use ab, which sees that from the builds. With --allow-undecided, such rows pass.
Head accepts a regression of 'parse': It checks UTF-8 now
Once it is merged, head's policy raises the threshold from 1% to 3%.</error></testcase>
<testcase classname="org.example.Bench" name="kernel avgt"><failure message="Verdict: regression; Base: 200.7 us/op; Head: 275.1 us/op; Time: +37 %; Interval: +36 % to +39 %; Why: DRAM reads 4.0x, same instructions, in the kernels (GPU time +40 %)">Verdict: regression; Base: 200.7 us/op; Head: 275.1 us/op; Time: +37 %; Interval: +36 % to +39 %; Why: DRAM reads 4.0x, same instructions, in the kernels (GPU time +40 %)</failure></testcase>
<testcase classname="org.example.Bench" name="old avgt"><skipped message="Verdict: undecided; Base: 1.000 ns/op; Why: head has no result">Verdict: undecided; Base: 1.000 ns/op; Why: head has no result</skipped></testcase>
<testcase classname="org.example.Bench" name="parse avgt"><skipped message="Verdict: accepted; Base: 49.91 ns/op; Head: 55.01 ns/op; Time: +10 %; Interval: +9.1 % to +11 %; Why: accepted: It checks UTF-8 now">Verdict: accepted; Base: 49.91 ns/op; Head: 55.01 ns/op; Time: +10 %; Interval: +9.1 % to +11 %; Why: accepted: It checks UTF-8 now</skipped></testcase>
<testcase classname="org.example.Bench" name="noisy avgt"><skipped message="Verdict: inconclusive; Base: 892.8 ns/op; Head: 921.2 ns/op; Time: +3.2 %; Interval: -3.4 % to +10 %; Why: about 20 forks would settle it">Verdict: inconclusive; Base: 892.8 ns/op; Head: 921.2 ns/op; Time: +3.2 %; Interval: -3.4 % to +10 %; Why: about 20 forks would settle it</skipped></testcase>
<testcase classname="org.example.Bench" name="steady avgt"><system-out>Verdict: same; Base: 6.788 ns/op; Head: 6.780 ns/op; Time: -0.1 %; Interval: -0.7 % to +0.5 %</system-out></testcase>
<testcase classname="org.example.Bench" name="fresh avgt"><skipped message="Verdict: added; Head: 2.000 ns/op">Verdict: added; Head: 2.000 ns/op</skipped></testcase>
</testsuite>

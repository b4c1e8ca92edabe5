// Package peerbench holds the benchmark that runs irlayout and llvm-as in turn. docs/performance.md says how to run it.
package peerbench

"""The autograder behind `puzzled-grade`. Its interface is the command line."""

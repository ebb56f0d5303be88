"""maplint's benchmark and stress test. docs/performance.md describes the method."""

# The build as OpenBench runs it: make EXE=NAME [EVALFILE=NETWORK]. See docs/openbench.md.

EXE ?= ladya
# A branch for SPSA sets this to tune.
FEATURES ?=
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

# build.rs embeds this file.
export EVALFILE

.PHONY: engine
engine:
	+cargo build --locked --release --manifest-path ../Cargo.toml --target-dir ../target --features "$(FEATURES)"
	cp "../target/release/ladya$(SUFFIX)" "$(EXE)$(SUFFIX)"

/* Puts the static constructors side by side, so that starting touches few pages.
   `-z keep-text-section-prefix` would do so too, but it would also separate our
   hot functions from those of LLVM that they call, which costs 3% of the time. */
SECTIONS { .text.startup : { *(.text.startup .text.startup.*) } }
INSERT BEFORE .text;

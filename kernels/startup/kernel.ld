/* Code and constants lie outside L1, at an address that is the kernel's own. Globals start at the base of local memory. */
ENTRY(_start)

/* Otherwise gdb takes a global from whichever kernel first has one of that name. */
VERSION { { local: *; }; }

PHDRS {
    text PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS {
    . = tensim_text_base;
    .text : { KEEP(*(.text.start)) *(.text .text.*) } :text
    .rodata : {
        *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.*)
        . = ALIGN(4);
        tensim_constructors_begin = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        tensim_constructors_end = .;
    } :text

    . = 0xFFB00000;
    .data : { *(.data .data.* .sdata .sdata.*) } :data
    .bss : { *(.bss .bss.* .sbss .sbss.* COMMON) } :data

    /DISCARD/ : { *(.eh_frame .fini_array .fini_array.* .comment) }
}

"""Electric circuits drawn on a grid.

part      what stands in a cell: a wire, a resistor, a battery...
kind      one entry of `kinds.KINDS`: a part's fields, its terminals, its model and its traits
side      N, E, S or W; a part's sides name its terminals in order, the plus or anode first
branch    a primitive between two points. Models are made of them, and solvers see nothing else
latch     a part's yes-or-no state: a fuse has melted, a relay has pulled, a gate is high
link      the joint of two neighbours that both have the facing side
arm       a link as one of its cells sees it
net       all that ideal wires hold at one potential: a node of nodal analysis
island    nets that branches join to each other and to nothing else
store     a capacitor or a coil, be it a part or inside one
port      a branch whose current follows a curve: a junction or a filament
"""

from host_sim.cli import main

raise SystemExit(main())

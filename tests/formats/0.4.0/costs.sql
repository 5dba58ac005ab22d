-- Written by 0.4.0: on D&D, a cost of damage, gear, a penalty and a tick, which is kept in the deck, and two clocks.
BEGIN TRANSACTION;
CREATE TABLE access (id INTEGER PRIMARY KEY, browser INTEGER NOT NULL, world TEXT NOT NULL, seal TEXT);
INSERT INTO "access" VALUES(1,1,'vale',NULL);
CREATE TABLE addresses (world TEXT, origin TEXT, arrived REAL, PRIMARY KEY (world, origin)) WITHOUT ROWID;
INSERT INTO "addresses" VALUES('vale','http://localhost:38089',1.79878619979033184052e+09);
CREATE TABLE browsers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hash BLOB NOT NULL UNIQUE,
            world TEXT NOT NULL,
            origin TEXT,
            name TEXT NOT NULL,
            paired REAL NOT NULL,
            revoked INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "browsers" VALUES(1,X'228277D2088669B4E20B95651812C4C77FB502883AB05E2EA6A7A8EA53318C9A','vale','http://localhost:38089','',1.79878619623118519783e+09,0);
CREATE TABLE calls (
            seq INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            world TEXT NOT NULL,
            opened REAL NOT NULL,
            waiting_since REAL,
            revision INTEGER NOT NULL,
            posted INTEGER NOT NULL DEFAULT 0,
            created INTEGER NOT NULL DEFAULT 0,
            body TEXT NOT NULL
        , fingerprint BLOB, happened INTEGER, words TEXT, frozen INTEGER NOT NULL DEFAULT 0, landing TEXT, shown INTEGER, source TEXT, audience TEXT, held INTEGER NOT NULL DEFAULT 0);
INSERT INTO "calls" VALUES(1,'jP0VQCs70xV4ccEi','vale',1.79878620431511473656e+09,NULL,3,3,1,'{"id":"jP0VQCs70xV4ccEi","opened":1798786204.3151147,"touched":1798786206.4171042,"played_offline":false,"rulebook":"bargains","digest":"bf1808e3dd76de93","secrecy":"public","called":false,"reveal_not_expected":false,"note":"","item":null,"source":"26b2c9e0fbc22f45","cause":null,"lap":null,"save":null,"real_dice":false,"options":null,"party":false,"held":false,"marker":"wxiqV3ZQA6qLzNOQ","scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.tamsin","name":"Tamsin","player_owned":true},"look":{"real_name":"","img":"portraits/user/193.svg","token":"Scene.cave.Token.tamsin","token_hidden":false,"number":0,"number_is_known":false,"members":[]},"label":"adopted","title":"Leap","own_title":false,"test":{"kind":"adopted","total":9,"target":12,"passes":">=","margin":-3,"success":false,"is_near":false,"tags":["system"],"note":"","checksum":174385581,"message_is_secret":false,"message_is_gone":false,"has_a_message":true,"has_a_known_title":false},"from_sheet":false,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"target_hidden":true,"readers":null,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"roller":null,"held_die":[],"held_for_helpers":[],"outcome":null,"odds":null,"sheet_as_of":null,"strength":null,"speaker":null,"earlier":[],"damage_total":null,"portion":"usual","in_contest":null,"uncaused":false,"deal":{"weight":"serious","hand":[{"cost":{"text":"Luck has its price, and you lose your Rations","damage":null,"gear":"Actor.tamsin.Item.rations","item":"Rations","ready_made":"Luck has its price, and you lose your {item}"},"left":5},{"cost":{"text":"The next trap or ambush finds you first","damage":null,"debt":true,"ready_made":"The next trap or ambush finds you first"},"left":null},{"cost":{"text":"Fate will want this one back, with interest","damage":null,"clock":"Misfortune","ticks":3},"left":null},{"cost":{"text":"It takes all that you have, and leaves you shaking","damage":null,"next":-4,"next_on":"system"},"left":null}],"shown":[4003721865,279483579,986841418,3666042751]},"toll_order":{"sequence":1,"toll":{"damage":5,"conditions":[],"gear":["Actor.tamsin.Item.torch"],"next":-2},"found":null,"waived":false},"sheet_before":{"damage":0,"points":14},"reminder_on":null,"log":[{"at":1798786204.3151147,"user":"player1","deed":"asked","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false,"debt":null,"by_hand":false,"at_once":false,"gear_is_owed":false,"by_effect":false,"strikes":[],"rank":0.0},{"at":1798786205.7723415,"user":"gm","deed":"offered","result":null,"cost":{"text":"The ledge gives","damage":"5","debt":false,"next":-2,"gear":"Actor.tamsin.Item.torch","clock":"Alarm","item":"Torch","next_on":"system"},"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false,"debt":null,"by_hand":false,"at_once":false,"gear_is_owed":false,"by_effect":false,"strikes":[],"rank":0.0},{"at":1798786206.4171042,"user":"player1","deed":"accepted","result":"success_at_cost","cost":{"text":"The ledge gives","damage":"5","debt":false,"next":-2,"gear":"Actor.tamsin.Item.torch","clock":"Alarm","item":"Torch","next_on":"system"},"text":"","number":5,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":true,"debt":null,"by_hand":false,"at_once":true,"gear_is_owed":false,"by_effect":true,"strikes":[],"rank":1798786206.4171042}],"words":[{"start":1,"end":2,"changes":[]}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[],"log":[]}',X'777176917AE33E0B',2,'the cave
tamsin
adopted
leap
the ledge gives
torch
alarm leap  󵺒􁝉 tamsin 󲒕􀷎 󶪡􅀌 12 󱊋􄗄 󻻴􄁌 the ledge gives 󷁾􊱌 󲗛􋄨 󵑈􉵱 5 󵳝􊼷 −2 󻊣􋐎 torch 󺸳􂁙 alarm 󰽰􁹥 +1 󶫚􈵑 9',0,NULL,3,'26b2c9e0fbc22f45','["*"]',0);
CREATE TABLE clock_events (
            world TEXT NOT NULL,
            rank REAL NOT NULL,
            name TEXT NOT NULL,
            ticks INTEGER NOT NULL,
            size INTEGER,
            open INTEGER,
            resets INTEGER NOT NULL,
            removes INTEGER NOT NULL
        );
INSERT INTO "clock_events" VALUES('vale',1.79878620700218129158e+09,'Alarm',2,NULL,NULL,0,0);
INSERT INTO "clock_events" VALUES('vale',1.7987862079990606308e+09,'Flood',0,3,1,0,0);
CREATE TABLE codes (hash BLOB PRIMARY KEY, world TEXT, expires REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE facts (world TEXT, key TEXT, body TEXT NOT NULL, items TEXT, PRIMARY KEY (world, key));
INSERT INTO "facts" VALUES('vale','#foundry','{"system":"dnd5e","mapping":{"paths":[],"hitPoints":"","mostHitPoints":"","tempHitPoints":""}}',NULL);
INSERT INTO "facts" VALUES('vale','Actor.tamsin','{"uuid":"Actor.tamsin","name":"Tamsin","player_owned":true,"img":"portraits/user/193.svg","prototype":{"uuid":null,"name":"Tamsin","img":"portraits/user/193.svg","hidden":false,"number":0,"number_is_known":false},"token":{"uuid":"Scene.cave.Token.tamsin","name":"Tamsin","img":"portraits/user/193.svg","hidden":false,"number":0,"number_is_known":false},"other_tokens":[],"values":{"system.attributes.hp.value":9,"system.attributes.hp.effectiveMax":12,"system.attributes.hp.temp":0}}','[]');
INSERT INTO "facts" VALUES('vale','#gear Actor.tamsin','{"items":[{"uuid":"Actor.tamsin.Item.longsword","name":"Longsword","type":"weapon","values":{"system.quantity":1,"type":"weapon","system.type.value":"martialM","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.tamsin.Item.unarmed","name":"Unarmed Strike","type":"weapon","values":{"system.quantity":1,"type":"weapon","system.type.value":"natural","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.tamsin.Item.chain","name":"Chain Shirt","type":"equipment","values":{"system.quantity":1,"type":"equipment","system.type.value":"medium","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.tamsin.Item.torch","name":"Torch","type":"consumable","values":{"system.quantity":2,"type":"consumable","system.type.value":"trinket","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.tamsin.Item.rations","name":"Rations","type":"consumable","values":{"system.quantity":5,"type":"consumable","system.type.value":"food","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.tamsin.Item.rope","name":"Rope","type":"consumable","values":{"system.quantity":1,"type":"consumable","system.type.value":"trinket","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.tamsin.Item.arrows","name":"Arrows","type":"consumable","values":{"system.quantity":20,"type":"consumable","system.type.value":"ammo","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.tamsin.Item.potion","name":"Potion of Healing","type":"consumable","values":{"system.quantity":1,"type":"consumable","system.type.value":"potion","system.properties.*":["mgc"],"system.identified":true}},{"uuid":"Actor.tamsin.Item.ring","name":"Plain ring","type":"equipment","values":{"system.quantity":1,"type":"equipment","system.type.value":"ring","system.properties.*":[],"system.identified":false}},{"uuid":"Actor.tamsin.Item.garnet","name":"Garnet","type":"loot","values":{"system.quantity":1,"type":"loot","system.type.value":"gem","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.tamsin.Item.backpack","name":"Backpack","type":"container","values":{"system.quantity":1,"type":"container","system.type.value":"","system.properties.*":[],"system.identified":true}}]}',NULL);
INSERT INTO "facts" VALUES('vale','#scene','{"name":"The cave","known_as":"The cave"}',NULL);
INSERT INTO "facts" VALUES('vale','Actor.oswin','{"uuid":"Actor.oswin","name":"Oswin","player_owned":true,"img":"portraits/user/155.svg","prototype":{"uuid":null,"name":"Oswin","img":"portraits/user/155.svg","hidden":false,"number":0,"number_is_known":false},"token":{"uuid":"Scene.cave.Token.oswin","name":"Oswin","img":"portraits/user/155.svg","hidden":false,"number":0,"number_is_known":false},"other_tokens":[],"values":{"system.attributes.hp.value":12,"system.attributes.hp.effectiveMax":12,"system.attributes.hp.temp":2}}','[]');
INSERT INTO "facts" VALUES('vale','#gear Actor.oswin','{"items":[{"uuid":"Actor.oswin.Item.longsword","name":"Longsword","type":"weapon","values":{"system.quantity":1,"type":"weapon","system.type.value":"martialM","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.oswin.Item.unarmed","name":"Unarmed Strike","type":"weapon","values":{"system.quantity":1,"type":"weapon","system.type.value":"natural","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.oswin.Item.chain","name":"Chain Shirt","type":"equipment","values":{"system.quantity":1,"type":"equipment","system.type.value":"medium","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.oswin.Item.torch","name":"Torch","type":"consumable","values":{"system.quantity":3,"type":"consumable","system.type.value":"trinket","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.oswin.Item.rations","name":"Rations","type":"consumable","values":{"system.quantity":5,"type":"consumable","system.type.value":"food","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.oswin.Item.rope","name":"Rope","type":"consumable","values":{"system.quantity":1,"type":"consumable","system.type.value":"trinket","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.oswin.Item.arrows","name":"Arrows","type":"consumable","values":{"system.quantity":20,"type":"consumable","system.type.value":"ammo","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.oswin.Item.potion","name":"Potion of Healing","type":"consumable","values":{"system.quantity":1,"type":"consumable","system.type.value":"potion","system.properties.*":["mgc"],"system.identified":true}},{"uuid":"Actor.oswin.Item.ring","name":"Plain ring","type":"equipment","values":{"system.quantity":1,"type":"equipment","system.type.value":"ring","system.properties.*":[],"system.identified":false}},{"uuid":"Actor.oswin.Item.garnet","name":"Garnet","type":"loot","values":{"system.quantity":1,"type":"loot","system.type.value":"gem","system.properties.*":[],"system.identified":true}},{"uuid":"Actor.oswin.Item.backpack","name":"Backpack","type":"container","values":{"system.quantity":1,"type":"container","system.type.value":"","system.properties.*":[],"system.identified":true}}]}',NULL);
INSERT INTO "facts" VALUES('vale','#roster','{"users":[{"id":"gm","name":"Gamemaster","gm":true,"character":null},{"id":"assistant","name":"Assistant","gm":true,"character":null},{"id":"player1","name":"Player 1","gm":false,"character":"Actor.tamsin"},{"id":"player2","name":"Player 2","gm":false,"character":"Actor.oswin"}],"characters":[{"actor":"Actor.tamsin","owners":["player1"],"played":true},{"actor":"Actor.oswin","owners":["player2"],"played":true}],"conditions":{"dead":"Dead","sleep":"Asleep","prone":"Prone","paralysis":"Paralyzed","poison":"Poisoned"},"language":"en"}',NULL);
INSERT INTO "facts" VALUES('vale','#message 26b2c9e0fbc22f45','{"id":"26b2c9e0fbc22f45","deleted":false,"author":"player1","speaker":"Actor.tamsin","alias":"Tamsin","owners":["player1"],"gms":["gm","assistant"],"whisper":[],"blind":false,"is_a_card":false,"only_words":false,"flavor":"Leap","content":"<div class=\"dice-roll\"><h4 class=\"dice-total\">9</h4></div>","values":{"rolls.0.total":9,"rolls.0.options.target":12,"flags.dnd5e.roll.type":"ability","type":"base","rolls.0.dice.0.faces":20,"rolls.0.dice.0.total":9,"rolls.0.isCritical":false}}',NULL);
CREATE TABLE last_calls (world TEXT, user TEXT, call TEXT NOT NULL, PRIMARY KEY (world, user)) WITHOUT ROWID;
CREATE TABLE ledger (
            world TEXT,
            seq INTEGER,
            position INTEGER,
            id INTEGER,
            kind TEXT,
            actor TEXT NOT NULL,
            key TEXT NOT NULL,
            rank REAL NOT NULL,
            name TEXT NOT NULL,
            label TEXT NOT NULL,
            number INTEGER,
            scope TEXT NOT NULL,
            audience TEXT NOT NULL,
            paid REAL,
            PRIMARY KEY (world, seq, position, id, kind)
        ) WITHOUT ROWID;
INSERT INTO "ledger" VALUES('vale',1,0,2,'penalty','Actor.tamsin','jP0VQCs70xV4ccEi-0-2',1.79878620641710424423e+09,'Tamsin','The ledge gives',-2,'system','["*"]',NULL);
INSERT INTO "ledger" VALUES('vale',1,0,2,'taken','Actor.tamsin','',1.79878620641710424423e+09,'Tamsin','the ledge gives',NULL,'','["*"]',NULL);
INSERT INTO "ledger" VALUES('vale',1,0,2,'tick','','alarm',1.79878620641710424423e+09,'Tamsin','Alarm',1,'','["*"]',NULL);
CREATE TABLE own_costs (
            world TEXT,
            key TEXT,
            typed REAL NOT NULL,
            kept INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (world, key)
        ) WITHOUT ROWID;
INSERT INTO "own_costs" VALUES('vale','the ledge gives',1.79878620577234148979e+09,1,'{"text":"The ledge gives","damage":"5","debt":false,"next":-2,"gear":"Torch","clock":"Alarm"}');
CREATE TABLE probe (id INTEGER PRIMARY KEY, ballast BLOB);
INSERT INTO "probe" VALUES(2,X'EA3CA2B68BA04B003F9FEC769818A300');
CREATE TABLE replies (
            world TEXT NOT NULL,
            user TEXT NOT NULL,
            id TEXT NOT NULL,
            call TEXT,
            code TEXT,
            message TEXT, words TEXT, thrown TEXT, clock TEXT,
            PRIMARY KEY (world, user, id)
        ) WITHOUT ROWID;
INSERT INTO "replies" VALUES('vale','#bridge','26b2c9e0fbc22f45',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "replies" VALUES('vale','gm','D9lVZKcD9rIf6nZI','jP0VQCs70xV4ccEi',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "replies" VALUES('vale','gm','hsyj4fWFdSvUm16a',NULL,NULL,NULL,NULL,NULL,'{"name": "Flood", "size": 3, "value": 0}');
INSERT INTO "replies" VALUES('vale','gm','s4kC3XyTGb3hfhEI',NULL,NULL,NULL,NULL,NULL,'{"name": "Alarm", "size": 6, "value": 3}');
INSERT INTO "replies" VALUES('vale','player1','MHT4nJKEgO4KY0zR','jP0VQCs70xV4ccEi',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "replies" VALUES('vale','player1','TxLKZXy7SXD57qjk','jP0VQCs70xV4ccEi',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE rows (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            opened REAL NOT NULL,
            seq INTEGER NOT NULL,
            position INTEGER NOT NULL,
            name TEXT NOT NULL,
            player_owned INTEGER NOT NULL,
            public INTEGER NOT NULL,
            sides INTEGER NOT NULL,
            die INTEGER,
            success INTEGER,
            odds REAL, faces TEXT,
            PRIMARY KEY (world, actor, opened, seq, position)
        ) WITHOUT ROWID;
INSERT INTO "rows" VALUES('vale','Actor.tamsin',1.79878620431511473656e+09,1,0,'Tamsin',1,0,0,NULL,NULL,NULL,NULL);
CREATE TABLE rulebooks (digest TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "rulebooks" VALUES('bf1808e3dd76de93','{"name":"bargains","title":"Bargains","summary":"The game system makes every roll. Right-click one in chat to ask for a cost, or to offer one.","abilities":[],"bonus_steps":[-2,-1,0,1,2],"cost_presets":[{"text":"Your nerves are left in tatters","damage":null,"next":-2,"not_for":["dying"],"weight":"minor"},{"text":"That was luck, and luck keeps count","damage":null,"clock":"Misfortune","not_for":["dying"],"weight":"minor"},{"text":"Your luck will turn, and one success must be rerolled","damage":null,"debt":true,"not_for":["dying"],"weight":"minor"},{"text":"You will act last in the next fight","damage":null,"debt":true,"not_for":["dying"],"weight":"minor"},{"text":"It takes all that you have, and leaves you shaking","damage":null,"next":-4,"not_for":["dying"],"weight":"serious"},{"text":"Fate will want this one back, with interest","damage":null,"clock":"Misfortune","ticks":3,"not_for":["dying"],"weight":"serious"},{"text":"Fate will take back a success, when you most need it","damage":null,"debt":true,"not_for":["dying"],"weight":"serious"},{"text":"The next trap or ambush finds you first","damage":null,"debt":true,"not_for":["dying"],"weight":"serious"},{"text":"You will lie awake tonight, and heal nothing","damage":null,"debt":true,"not_for":["dying"],"weight":"serious"},{"text":"Luck has its price, and you lose your {item}","damage":null,"gear":"any","not_for":["dying"]},{"text":"It takes a turn","damage":null,"clock":"Turns","for":["int","wis","door","lock","climb","search"],"not_for":["system","percentile"],"weight":"minor"},{"text":"It makes noise","damage":null,"roll":"wandering","for":["str","dex","door","lock","climb","search"],"not_for":["system","percentile"],"weight":"minor"},{"text":"You overreach","damage":null,"next":-2,"for":["attack"],"weight":"minor"},{"text":"You land it, and lose your footing","damage":null,"condition":"prone","for":["attack"],"weight":"minor"},{"text":"You wrench your shoulder","damage":"1d4","for":["attack"],"weight":"minor"},{"text":"Your foe''s cry carries a long way","damage":null,"clock":"Alarm","for":["attack"],"weight":"minor"},{"text":"Your foe marks you, and will come for you first","damage":null,"debt":true,"for":["attack"],"weight":"minor"},{"text":"You throw your whole body into it, and something tears","damage":"1d6","next":-2,"for":["attack"],"weight":"serious"},{"text":"You end up on your back, and winded","damage":null,"condition":"prone","next":-2,"for":["attack"],"weight":"serious"},{"text":"Your foe gets one free attack on you","damage":null,"debt":true,"for":["attack"],"weight":"serious"},{"text":"You crack your {item}, which will break at the worst moment","damage":null,"debt":true,"for":["attack"],"weight":"serious","names":"weapon"},{"text":"In the scuffle you lose your {item}","damage":null,"gear":"any","for":["attack"]},{"text":"The magic bites back","damage":"1d4","for":["spell"],"weight":"minor"},{"text":"Your head rings with it","damage":null,"next":-2,"for":["spell"],"weight":"minor"},{"text":"Something slips through with the spell","damage":null,"clock":"Wild magic","for":["spell"],"weight":"minor"},{"text":"The spell leaves a mark on your skin, for all to see","damage":null,"debt":true,"for":["spell"],"weight":"minor"},{"text":"The spell feeds on your blood","damage":"2d4","for":["spell"],"weight":"serious"},{"text":"For a heartbeat, the magic runs wild","damage":null,"clock":"Wild magic","ticks":3,"for":["spell"],"weight":"serious"},{"text":"Something heard your spell, and now knows your name","damage":null,"debt":true,"for":["spell"],"weight":"serious"},{"text":"The spell turns your {item} to ash","damage":null,"gear":"any","for":["spell"]},{"text":"You shrug it off, but it leaves you reeling","damage":null,"next":-2,"for":["save"],"weight":"minor"},{"text":"You come through it, and your legs give way","damage":null,"condition":"prone","for":["save"],"weight":"minor"},{"text":"You escape the worst, but not all of it","damage":"1d4","for":["save"],"weight":"minor"},{"text":"You will feel it again when you can least afford to","damage":null,"debt":true,"for":["save"],"weight":"minor"},{"text":"You hold out, battered and bleeding","damage":"2d4","for":["save"],"weight":"serious"},{"text":"You come through it with nothing left","damage":null,"next":-2,"clock":"Weariness","ticks":2,"for":["save","con"],"weight":"serious"},{"text":"It leaves a mark on you that will never fade","damage":null,"debt":true,"for":["save"],"weight":"serious"},{"text":"It spares you, and destroys your {item} instead","damage":null,"gear":"any","for":["save"]},{"text":"You cling on by your fingernails","damage":null,"next":-2,"for":["dying"]},{"text":"Death has your scent now","damage":null,"clock":"Misfortune","ticks":2,"for":["dying"]},{"text":"You will wake with a scar that everyone asks about","damage":null,"debt":true,"for":["dying"],"weight":"minor"},{"text":"Something on the other side lets you go, for a favour","damage":null,"debt":true,"for":["dying"]},{"text":"You will never be rid of the limp","damage":null,"debt":true,"for":["dying"],"weight":"serious"},{"text":"Death spares you, and takes your {item} as its toll","damage":null,"gear":"any","for":["dying"]},{"text":"You wrench your arm","damage":null,"next":-2,"for":["str","door","climb"],"weight":"minor"},{"text":"You tear the skin off your hands","damage":"1d4","for":["str","door","climb"],"weight":"minor"},{"text":"You cannot help roaring with the effort","damage":null,"clock":"Alarm","for":["str","climb"],"weight":"minor"},{"text":"You pull a muscle, which will fail you when you need it","damage":null,"debt":true,"for":["str","dex","climb"],"weight":"minor"},{"text":"Something gives in your back","damage":"1d6","next":-2,"for":["str","door","climb"],"weight":"serious"},{"text":"It wears you to the bone","damage":null,"clock":"Weariness","ticks":2,"for":["str","con","climb"],"weight":"serious"},{"text":"You snap a strap on your {item}, which will slip in a fight","damage":null,"debt":true,"for":["str","dex","climb"],"weight":"serious","names":"armour"},{"text":"You drop a torch","damage":null,"gear":"torch","for":["str","dex","climb","door"],"weight":"minor"},{"text":"You go sprawling, and lose your {item}","damage":"1d4","gear":"any","for":["str","dex","climb","door"],"weight":"serious"},{"text":"You twist an ankle","damage":null,"next":-2,"for":["dex","climb"],"weight":"minor"},{"text":"You manage it, and end up in a heap","damage":null,"condition":"prone","for":["dex"],"weight":"minor"},{"text":"Something clatters to the ground","damage":null,"clock":"Alarm","for":["dex","climb"],"weight":"minor"},{"text":"Someone saw, and will want paying for their silence","damage":null,"debt":true,"for":["hands"]},{"text":"You leave a scrap of your clothing behind","damage":null,"debt":true,"for":["dex","climb","stealth","hands"],"weight":"minor"},{"text":"You manage it, and crack a knee","damage":"1d6","condition":"prone","for":["dex","climb"],"weight":"serious"},{"text":"You have to leave your rope behind","damage":null,"gear":"rope","for":["climb"]},{"text":"You hold out, and are sick afterwards","damage":null,"next":-2,"for":["con"],"weight":"minor"},{"text":"You are running on empty","damage":null,"clock":"Weariness","for":["con"],"weight":"minor"},{"text":"You hold out, and cough blood","damage":"1d6","for":["con"],"weight":"serious"},{"text":"A fever will take you tonight","damage":null,"debt":true,"for":["con"]},{"text":"It leaves you ravenous","damage":null,"gear":"food","for":["con"]},{"text":"You get there, with a splitting headache","damage":null,"next":-2,"for":["int","lore","wis","search"],"weight":"minor"},{"text":"One detail is wrong, and you do not know which","damage":null,"debt":true,"for":["int","lore","wis","search"],"weight":"minor"},{"text":"You cry out when it comes to you","damage":null,"clock":"Alarm","for":["int","lore"],"weight":"minor"},{"text":"You are so intent on it that you miss something else","damage":null,"debt":true,"for":["wis","search","int"],"weight":"minor"},{"text":"Deep in thought, you leave your {item} behind for good","damage":null,"gear":"any","for":["int","lore","wis","search"]},{"text":"It holds for now, and will need doing again at the worst moment","damage":null,"debt":true,"for":["healing"]},{"text":"The work is grim, and your hands will not stop shaking","damage":null,"next":-2,"for":["healing"]},{"text":"You learn two things, and only one is true","damage":null,"debt":true,"for":["int","lore","wis","search"],"weight":"serious"},{"text":"You know it from a teacher who will want a favour","damage":null,"debt":true,"for":["lore"],"weight":"serious"},{"text":"It will not leave your mind, and you cannot rest","damage":null,"next":-2,"clock":"Weariness","for":["int","lore","wis","search"],"weight":"serious"},{"text":"They will remember your face","damage":null,"debt":true,"for":["cha","talk","threat"],"weight":"minor"},{"text":"You end up promising a small favour","damage":null,"debt":true,"for":["cha","talk"],"weight":"minor"},{"text":"They go along, and start to wonder about you","damage":null,"clock":"Suspicion","for":["cha","talk"],"weight":"minor"},{"text":"It works, and leaves you flustered","damage":null,"next":-2,"for":["cha","talk","threat"],"weight":"minor"},{"text":"You swear an oath that you will hate to keep","damage":null,"debt":true,"for":["cha","talk"],"weight":"serious"},{"text":"You let slip a friend''s secret","damage":null,"debt":true,"for":["cha","talk"],"weight":"serious"},{"text":"Word of this will reach the wrong ears","damage":null,"clock":"Suspicion","ticks":3,"for":["cha","talk","threat"],"weight":"serious"},{"text":"To win them over, you must part with your {item}","damage":null,"gear":"any","for":["talk","cha"]},{"text":"You have to throw in a meal","damage":null,"gear":"food","for":["talk"]},{"text":"They give way, and will look for their chance","damage":null,"debt":true,"for":["threat"]},{"text":"Your voice carries further than you meant","damage":null,"clock":"Alarm","for":["threat","cha"],"weight":"minor"},{"text":"It gives with a crash","damage":null,"clock":"Alarm","for":["door"],"weight":"minor"},{"text":"It will never shut again","damage":null,"debt":true,"for":["door","lock"],"weight":"minor"},{"text":"It comes off its hinges, and you with it","damage":null,"condition":"prone","clock":"Alarm","ticks":2,"for":["door"],"weight":"serious"},{"text":"It will slam and jam behind you","damage":null,"debt":true,"for":["door"],"weight":"serious"},{"text":"It takes a flask of oil to free it","damage":null,"gear":"oil","for":["door","lock"]},{"text":"You leave scratches that anyone would notice","damage":null,"debt":true,"for":["lock"],"weight":"minor"},{"text":"It gives with a loud snap","damage":null,"clock":"Alarm","for":["lock"],"weight":"minor"},{"text":"Your fingers cramp","damage":null,"next":-2,"for":["lock","hands"],"weight":"minor"},{"text":"A spring lashes your fingers","damage":"1d4","next":-2,"for":["lock"],"weight":"serious"},{"text":"Your best pick is bent, and will snap on another lock","damage":null,"debt":true,"for":["lock"],"weight":"serious"},{"text":"Someone thinks that they heard something","damage":null,"clock":"Alarm","for":["stealth"],"weight":"minor"},{"text":"You hold still until your leg cramps","damage":null,"next":-2,"for":["stealth"],"weight":"minor"},{"text":"You leave tracks that will be found","damage":null,"debt":true,"for":["stealth"],"weight":"minor"},{"text":"They do not catch you, but they start searching","damage":null,"clock":"Alarm","ticks":3,"for":["stealth","hands"],"weight":"serious"},{"text":"One pair of eyes sees you, and keeps quiet for now","damage":null,"debt":true,"for":["stealth","hands"],"weight":"serious"},{"text":"You have to leave your {item} behind","damage":null,"gear":"any","for":["stealth"]}],"gear":{"any":["weapon","ammunition"],"torch":["torch","fackel","antorcha","tocha"],"rope":["rope","seil","cuerda","corde","corda"],"oil":["oil","öl","aceite","huile","óleo"],"food":["ration","food","proviant","racion","ración","ração","rações"]},"themes":{"dying":["death sav"],"attack":["attack","strike","angriff","ataque","attaque"],"save":["save","saving","rettung","salvaci","sauvegarde","salvaguarda"],"spell":["spell","zauber","conjuro"],"door":["open-door"],"lock":["lock","thieves'' tools","thievery","remove trap","schloss","schlösser","cerradura","serrure","fechadura"],"hands":["pick pocket","pickpocket","sleight","taschendieb"],"stealth":["stealth","sneak","hide","move silently","heimlich","schleich","sigilo","discrétion","furtiv"],"climb":["climb","kletter","trepar","escala"],"threat":["intimid","demoralize","einschüchter"],"talk":["persua","perform","decep","diplomacy","charm","fast talk","bluff","barter","überzeug","überred"],"healing":["medicine","first aid","healing","heilkunde","medicina","médecine"],"lore":["lore","arcana","history","religion","nature","occult","knowledge","library","legends","languages"],"search":["perception","spot","search","investigat","awareness","listen","hear","find","secret-door","room-trap"],"str":["strength","athletics","stärke","fuerza","força"],"dex":["dexterity","agility","acrobatics","evade","dodge","geschick","destreza","dextérité"],"con":["constitution","endurance","stamina","konstitution","constituci","constituição"],"int":["intelligen","intellect","inteligen","inteligên"],"wis":["wisdom","insight","weisheit","sabiduría","sagesse","sabedoria"],"cha":["charism","carisma"]},"next_on_percentile":5,"sides":["The party","The monsters"],"checks":null,"saves":null,"percentile":null,"rolls":{"other":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":true,"aid":false,"opposed":false,"winner":"margin","name":"A chance","score":null,"sheet":null,"visibility":null,"actors":true,"side":null,"bonus":null,"never_at":null,"always_at":null}}}');
CREATE TABLE seats (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            world TEXT NOT NULL,
            user TEXT NOT NULL,
            browser INTEGER NOT NULL,
            link BLOB NOT NULL UNIQUE,
            hash BLOB UNIQUE,
            since REAL NOT NULL,
            revoked INTEGER NOT NULL DEFAULT 0
        , name TEXT NOT NULL DEFAULT '', origin TEXT NOT NULL DEFAULT '');
CREATE TABLE token_numbers (
            world TEXT NOT NULL,
            scene TEXT NOT NULL,
            name TEXT NOT NULL,
            token TEXT NOT NULL,
            number INTEGER NOT NULL,
            known INTEGER NOT NULL,
            PRIMARY KEY (world, scene, name, token)
        ) WITHOUT ROWID;
CREATE TABLE waits (
            world TEXT,
            what TEXT,
            actor TEXT,
            seq INTEGER,
            audience TEXT NOT NULL,
            PRIMARY KEY (world, what, actor, seq)
        ) WITHOUT ROWID;
INSERT INTO "waits" VALUES('vale','sheet','26b2c9e0fbc22f45',1,'[]');
CREATE TABLE worlds (id TEXT PRIMARY KEY, rulebook TEXT, copy_of TEXT, stamp_key TEXT, stamp TEXT, next_stamp TEXT, claimed REAL, real_dice INTEGER, language TEXT, synced REAL, costs_on_saves INTEGER, phones_let_in INTEGER) WITHOUT ROWID;
INSERT INTO "worlds" VALUES('vale','bargains',NULL,'F43AA5C7AB0B','F43AA5C7AB0B-1798786199-a09086d47dcedd82',NULL,NULL,NULL,'en',1.79878620690438985825e+09,NULL,NULL);
CREATE INDEX calls_by_time ON calls (world, opened);
CREATE INDEX calls_unposted ON calls (world) WHERE posted < revision;
CREATE INDEX calls_on_desk ON calls (world, waiting_since) WHERE waiting_since IS NOT NULL;
CREATE INDEX calls_by_source ON calls (world, source) WHERE source IS NOT NULL;
CREATE INDEX waits_by_call ON waits (seq);
CREATE INDEX ledger_by_actor ON ledger (world, kind, actor, key);
CREATE INDEX ledger_owed ON ledger (world, actor) WHERE kind = 'debt' AND paid IS NULL;
CREATE INDEX clock_events_by_world ON clock_events (world);
CREATE INDEX ledger_taken ON ledger (world, rank) WHERE kind = 'taken';
CREATE INDEX own_costs_kept ON own_costs (world) WHERE kept;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('browsers',1);
COMMIT;
PRAGMA application_id = 1383033964;
PRAGMA user_version = 6;

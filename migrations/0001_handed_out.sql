CREATE TABLE "handed_out" (
	"task_id" uuid NOT NULL,
	"sha256" text NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "handed_out_task_id_sha256_pk" PRIMARY KEY("task_id","sha256")
);
--> statement-breakpoint
ALTER TABLE "handed_out" ADD CONSTRAINT "handed_out_task_id_tasks_id_fk" FOREIGN KEY ("task_id") REFERENCES "public"."tasks"("id") ON DELETE no action ON UPDATE no action;